#include "bake_whatever_reads.hpp"

#include <surefoot/io/bvh.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    surefoot::test::bake_whatever_reads(surefoot::parse_bvh(bytes), size % 2 == 0);
    return 0;
}

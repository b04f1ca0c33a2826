# Each NAME_fuzz.cpp becomes the libFuzzer program fuzz-NAME.
option(SUREFOOT_BUILD_FUZZERS "Build the libFuzzer targets, which need Clang" OFF)
if(NOT SUREFOOT_BUILD_FUZZERS)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/(.*)_fuzz.cpp" "\\1" name ${source})
    if(name STREQUAL "gltf" AND NOT TARGET surefoot::gltf)
        continue()
    endif()
    surefoot_add_program(fuzz-${name} OPTIMISED SOURCES ${source}
        LINK surefoot::json $<TARGET_NAME_IF_EXISTS:surefoot::${name}>)
    set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
    target_compile_options(fuzz-${name} PRIVATE ${sanitizers} -D_GLIBCXX_ASSERTIONS)
    target_link_options(fuzz-${name} PRIVATE ${sanitizers})
endforeach()

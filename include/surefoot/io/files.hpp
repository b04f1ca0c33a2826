#pragma once
// This path is kept for programs that include it.

#include <surefoot/io/detail/read_file.hpp>
#include <surefoot/io/detail/text_encoding.hpp>
#include <surefoot/io/detail/write_file.hpp>

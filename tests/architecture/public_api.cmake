# Fails for an example that names anything internal, since users copy from the examples.
cmake_minimum_required(VERSION 3.21)

file(GLOB_RECURSE sources RELATIVE ${EXAMPLES} ${EXAMPLES}/*.hpp ${EXAMPLES}/*.cpp ${EXAMPLES}/*.c)
if(NOT "minimal/smallest_character.cpp" IN_LIST sources)
    message(FATAL_ERROR "${EXAMPLES} does not hold the examples")
endif()
list(FILTER sources EXCLUDE REGEX "/node_modules/")
list(FILTER sources EXCLUDE REGEX "^(shared/levels|tools/(soak|bench))/")  # these look inside
foreach(source IN LISTS sources)
    file(STRINGS ${EXAMPLES}/${source} lines REGEX "detail::|::detail|/detail/")
    if(lines)
        message(SEND_ERROR "${source} uses internal names: ${lines}")
    endif()
endforeach()

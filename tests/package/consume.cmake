# Builds and runs the smallest character in a project outside the checkout.

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${work} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(build_game way from)
    run(${CMAKE_COMMAND} -S game -B out -DWAY=${way} -DFROM=${from} -DLIBRARY=${library}
        --no-warn-unused-cli -DCMAKE_CXX_COMPILER=${COMPILER} -Dglm_DIR=${glm_DIR}
        -Dnlohmann_json_DIR=${nlohmann_json_DIR})
    run(${CMAKE_COMMAND} --build out)
    run(${work}/out/game)
    execute_process(COMMAND ${CMAKE_CTEST_COMMAND} --test-dir ${work}/out -N OUTPUT_VARIABLE tests)
    if(NOT tests MATCHES "Total Tests: 0")
        message(FATAL_ERROR "The game got our tests: ${tests}")
    endif()
endfunction()

function(use_installed prefix)
    foreach(schema character surfaces)
        file(READ ${prefix}/share/surefoot/schemas/${schema}.schema.json text)
    endforeach()
    if(HAS_BAKE)
        run(${prefix}/bin/surefoot-bake ${SOURCE}/tests/io/samples/walk.bvh -o walk.steps.json)
    endif()
    build_game(find_package ${prefix})
endfunction()

# One of the ways links the compiled library.
set(library surefoot)
if(WAY STREQUAL "install")
    set(library compiled)
endif()

set(scratch /tmp $ENV{TEMP} $ENV{TMPDIR})
list(GET scratch -1 scratch)
string(MD5 build_name ${BUILD})
set(work ${scratch}/surefoot-${WAY}-${build_name})
file(REMOVE_RECURSE ${work})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/consumer/ ${SOURCE}/examples/minimal/smallest_character.cpp
     DESTINATION ${work}/game)

if(WAY STREQUAL "install")
    run(${CMAKE_COMMAND} --install ${BUILD} --config "${CONFIG}" --prefix ${work}/first)
    file(RENAME ${work}/first ${work}/moved)
    use_installed(${work}/moved)
elseif(WAY STREQUAL "archive")
    run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -C "${CONFIG}" -B packed)
    file(GLOB archive ${work}/packed/*.tar.gz)
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${work}/unpacked)
    file(GLOB prefix ${work}/unpacked/*)
    use_installed(${prefix})
elseif(WAY STREQUAL "subdirectory")
    build_game(add_subdirectory ${SOURCE})
elseif(WAY STREQUAL "fetch")
    # A repository of the files as they are now, committed or not.
    foreach(part CMakeLists.txt cmake include examples tests)
        file(COPY ${SOURCE}/${part} DESTINATION ${work}/origin)
    endforeach()
    run(${GIT} -C origin init --quiet --initial-branch=main)
    run(${GIT} -C origin add .)
    run(${GIT} -C origin -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false
        commit --quiet -m "Copy the source")
    build_game(FetchContent file://${work}/origin)
else()
    list(TRANSFORM GLM_FOLDERS PREPEND -I)
    run(${COMPILER} -std=c++20 -I${SOURCE}/include ${GLM_FOLDERS} game/smallest_character.cpp
        -o game/game)
    run(${work}/game/game)
endif()
file(REMOVE_RECURSE ${work})

set(yard ${PROJECT_SOURCE_DIR}/examples/tools/soak/yard.obj)
foreach(engine mesh jolt bullet)
    surefoot_add_engine_test(soak-on-${engine} ${engine}
        surefoot-soak --engine ${engine} --ticks $<IF:$<BOOL:${SUREFOOT_SANITIZE}>,40000,200000>)
endforeach()

if(NOT TARGET surefoot::obj OR NOT TARGET surefoot::gltf)
    surefoot_skip_test(soak-on-a-level-file "tinyobjloader or tinygltf was not found")
    return()
endif()
add_test(NAME soak-on-a-level-file
    COMMAND surefoot-soak --level ${yard} --ticks 20000)

foreach(kind long coast)
    add_test(NAME soak-${kind}-on-a-level-file
        COMMAND surefoot-soak --${kind} --level ${yard} --ticks 20000)
endforeach()

# A soak in which no mantle, ragdoll or ride starts has shown nothing.
function(surefoot_add_moves_soak name)
    add_test(NAME ${name} COMMAND surefoot-soak --moves ${ARGN})
    set_tests_properties(${name} PROPERTIES
        PASS_REGULAR_EXPRESSION " mantle,.* ragdoll,.* ride,.* 0 failures")
endfunction()
surefoot_add_moves_soak(soak-moves-on-a-level-file
    --level ${yard} --ticks 20000)

if(SUREFOOT_BUILD_EXAMPLES)
    foreach(figure mannequin dog)
        add_test(NAME soak-with-the-${figure}
            COMMAND surefoot-soak --figure ${figure} --ticks 20000)
    endforeach()
    if(SUREFOOT_TEST_DATA)
        add_test(NAME soak-with-a-figure-on-real-data COMMAND surefoot-soak --ticks 100000
            --figure ${SUREFOOT_TEST_DATA}/rigs/universal_library.gltf
            --level ${SUREFOOT_TEST_DATA}/levels/dungeon.obj)
    endif()
else()
    surefoot_skip_test(soak-with-the-mannequin "it needs the examples")
endif()

add_test(NAME soak-refuses-a-level-without-a-floor
    COMMAND surefoot-soak --moves --level ${CMAKE_CURRENT_SOURCE_DIR}/wall.obj)
set_tests_properties(soak-refuses-a-level-without-a-floor PROPERTIES
    PASS_REGULAR_EXPRESSION "has nowhere to stand" TIMEOUT 60)

set(levels dungeon nav_test oa_dm2 oa_shouse)
set(scales 1 1 0.03125 0.03125)
foreach(level scale IN ZIP_LISTS levels scales)
    if(SUREFOOT_TEST_DATA)
        add_test(NAME soak-on-real-data-${level} COMMAND surefoot-soak --ticks 200000
            --level ${SUREFOOT_TEST_DATA}/levels/${level}.obj --scale ${scale})
        add_test(NAME soak-long-on-real-data-${level} COMMAND surefoot-soak --long --ticks 50000
            --level ${SUREFOOT_TEST_DATA}/levels/${level}.obj --scale ${scale})
        surefoot_add_moves_soak(soak-moves-on-real-data-${level} --ticks 100000
            --level ${SUREFOOT_TEST_DATA}/levels/${level}.obj --scale ${scale})
    else()
        surefoot_skip_test(soak-on-real-data-${level} "SUREFOOT_TEST_DATA is not set")
    endif()
endforeach()

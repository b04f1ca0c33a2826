# What the tools, the playground and the tests have in common. Each is built only when it is used.
add_library(surefoot_shared INTERFACE)
target_include_directories(surefoot_shared INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})

function(surefoot_add_shared_library name)
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
    target_link_libraries(${name} PUBLIC surefoot_shared PRIVATE surefoot_program_options)
endfunction()

# Reads a clip file in any format whose library was found.
surefoot_add_shared_library(surefoot_formats formats/formats.cpp)
foreach(format gltf fbx)
    if(TARGET surefoot::${format})
        string(TOUPPER ${format} upper)
        target_compile_definitions(surefoot_formats PRIVATE SUREFOOT_BAKE_${upper})
        target_link_libraries(surefoot_formats PRIVATE surefoot::${format})
    endif()
endforeach()

# Rigged figures with a gait: the mannequin, the dog, and those from files.
surefoot_add_shared_library(surefoot_figures figures/figure.cpp figures/mannequin.cpp)
set_source_files_properties(figures/mannequin.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-Og>)

# Levels on every engine that was found. The engines' flags stay inside their own libraries.
surefoot_add_shared_library(surefoot_levels levels/level.cpp)
target_link_libraries(surefoot_levels PUBLIC surefoot::compiled)
foreach(engine jolt bullet)
    if(TARGET surefoot::${engine})
        surefoot_add_shared_library(surefoot_${engine}_level levels/${engine}_level.cpp)
        target_link_libraries(surefoot_${engine}_level PRIVATE
            surefoot::compiled surefoot::${engine})
        string(TOUPPER ${engine} upper)
        target_compile_definitions(surefoot_levels PRIVATE SUREFOOT_LEVELS_${upper})
        target_link_libraries(surefoot_levels PRIVATE surefoot_${engine}_level)
    endif()
endforeach()

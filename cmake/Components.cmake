# The optional parts: json, gltf, fbx, obj, jolt and bullet. Each is a target surefoot::NAME that
# adds one library to surefoot::surefoot. The part c is the C API, a shared library that is built
# from its header. This file serves the source tree and the installed package.

# surefoot_use(NAME...): defines those targets in the calling directory, or stops with the cause.
function(surefoot_use)
    foreach(name IN LISTS ARGN)
        _surefoot_find_component(${name} missing)
        if(missing)
            message(FATAL_ERROR "${missing}")
        endif()
    endforeach()
endfunction()

# Defines surefoot::NAME if it can. The variable named by `why_not` gets the cause, or nothing.
function(_surefoot_find_component name why_not)
    #          package       target                       to get it
    set(json   nlohmann_json nlohmann_json::nlohmann_json "nlohmann/json (nlohmann-json3-dev)")
    set(gltf   TinyGLTF      TinyGLTF::TinyGLTF           "a compiled tinygltf (libtinygltf-dev)")
    set(fbx    assimp        assimp::assimp               "Assimp (libassimp-dev)")
    set(obj    tinyobjloader tinyobjloader::tinyobjloader "tinyobjloader (libtinyobjloader-dev)")
    set(jolt   Jolt          Jolt::Jolt                   "Jolt Physics 5.5 (set Jolt_ROOT)")
    set(bullet Bullet        BulletDynamics               "Bullet 3 (libbullet-dev)")
    set(${why_not} "" PARENT_SCOPE)
    if(name STREQUAL "c")
        _surefoot_find_component(json missing)
        if(NOT missing AND NOT TARGET surefoot::c)
            _surefoot_add_c_library()
        endif()
        set(${why_not} "${missing}" PARENT_SCOPE)
        return()
    elseif(name STREQUAL "compiled" AND TARGET surefoot::compiled)
        return()
    elseif(NOT name MATCHES "^(json|gltf|fbx|obj|jolt|bullet)$")
        set(${why_not}
            "Surefoot has no component \"${name}\": try json, gltf, fbx, obj, jolt, bullet or c"
            PARENT_SCOPE)
        return()
    elseif(TARGET surefoot::${name})
        return()
    endif()
    list(GET ${name} 0 package)
    list(GET ${name} 1 library)
    list(GET ${name} 2 description)

    # A library that the host builds itself comes first.
    set(folders "")
    if(TARGET ${library})
    elseif(name STREQUAL "jolt" AND TARGET Jolt)
        set(library Jolt)
    elseif(name STREQUAL "bullet")
        find_package(Bullet MODULE QUIET)
        if(BULLET_FOUND)
            set(library ${BULLET_LIBRARIES})
            set(folders ${BULLET_INCLUDE_DIRS})
        endif()
    else()
        find_package(${package} CONFIG QUIET)
    endif()
    if(NOT folders AND NOT TARGET "${library}")
        set(${why_not} "surefoot::${name} needs ${description}, which was not found" PARENT_SCOPE)
        return()
    endif()
    if(name STREQUAL "jolt")
        _surefoot_mend_jolt(${library})
    elseif(name STREQUAL "fbx")
        _surefoot_link_assimp_alone(library folders)
    endif()
    add_library(surefoot::${name} INTERFACE IMPORTED)
    target_include_directories(surefoot::${name} INTERFACE ${folders})
    target_link_libraries(surefoot::${name} INTERFACE surefoot::surefoot ${library})
endfunction()

function(_surefoot_add_c_library)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/surefoot_c.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "#include <surefoot/c/implementation.hpp>\n")
    add_library(surefoot_c SHARED ${source})
    add_library(surefoot::c ALIAS surefoot_c)
    target_link_libraries(surefoot_c PRIVATE surefoot::json)
    target_include_directories(surefoot_c INTERFACE
        $<TARGET_PROPERTY:surefoot::surefoot,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(surefoot_c PRIVATE SUREFOOT_C_BUILD)
    target_compile_options(surefoot_c PRIVATE
        $<IF:$<CXX_COMPILER_ID:MSVC>,/bigobj,-ffp-contract=off>)
    set_target_properties(surefoot_c PROPERTIES
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Debian's Assimp target also links Draco, which exports an older tinygltf of its own. Ahead of the
# real one on a link line it takes the calls, and reading a glTF file crashes. As a dependency of
# the shared library alone, it is loaded last.
function(_surefoot_link_assimp_alone library_variable folders_variable)
    set(target ${${library_variable}})
    get_target_property(type ${target} TYPE)
    get_target_property(is_imported ${target} IMPORTED)
    if(is_imported AND type STREQUAL "SHARED_LIBRARY" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
        get_target_property(file ${target} LOCATION)
        get_target_property(includes ${target} INTERFACE_INCLUDE_DIRECTORIES)
        if(file AND includes)
            set(${library_variable} ${file} PARENT_SCOPE)
            set(${folders_variable} ${includes} PARENT_SCOPE)
        endif()
    endif()
endfunction()

# A package with only a Distribution build, such as conda-forge's, still exports the definitions of
# its other configurations, and then fails to link in Release and Debug.
function(_surefoot_mend_jolt target)
    get_target_property(builds ${target} IMPORTED_CONFIGURATIONS)
    if(builds STREQUAL "DISTRIBUTION")
        get_target_property(definitions ${target} INTERFACE_COMPILE_DEFINITIONS)
        string(GENEX_STRIP "${definitions}" definitions)
        set_target_properties(${target} PROPERTIES
            INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")
    endif()
endfunction()

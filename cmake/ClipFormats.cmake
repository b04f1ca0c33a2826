# The optional clip formats. Each target exists only where its library is found:
# surefoot::gltf (tinygltf) and surefoot::fbx (Assimp).
function(surefoot_add_clip_format name library)
    add_library(surefoot_${name} INTERFACE)
    add_library(surefoot::${name} ALIAS surefoot_${name})
    target_link_libraries(surefoot_${name} INTERFACE surefoot::surefoot ${library})
endfunction()

find_package(TinyGLTF CONFIG QUIET)
if(TARGET TinyGLTF::TinyGLTF)
    surefoot_add_clip_format(gltf TinyGLTF::TinyGLTF)
else()
    message(STATUS "No compiled tinygltf (libtinygltf-dev): building without glTF")
endif()

find_package(assimp CONFIG QUIET)
if(TARGET assimp::assimp)
    surefoot_add_clip_format(fbx assimp::assimp)
else()
    message(STATUS "No Assimp (libassimp-dev): building without FBX")
endif()

foreach(folder bake minimal playground walkabout)
    add_subdirectory(${folder})
endforeach()

foreach(folder bake footwork minimal playground walkabout)
    add_subdirectory(${folder})
endforeach()

foreach(folder bake c footwork minimal playground walkabout)
    add_subdirectory(${folder})
endforeach()

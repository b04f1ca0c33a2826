# surefoot_require(NAME): uses the host's target or an installed package, else a pinned download.
include(FetchContent)

#                          target                        repository     tag
set(SUREFOOT_PIN_glm           glm::glm                      g-truc/glm      1.0.1)
set(SUREFOOT_PIN_Catch2        Catch2::Catch2                catchorg/Catch2 v2.13.10)
set(SUREFOOT_PIN_nlohmann_json nlohmann_json::nlohmann_json  nlohmann/json   v3.11.3)
set(SUREFOOT_PIN_CLI11         CLI11::CLI11                  CLIUtils/CLI11  v2.4.2)

macro(surefoot_require name)
    list(GET SUREFOOT_PIN_${name} 0 surefoot_pin_target)
    list(GET SUREFOOT_PIN_${name} 1 surefoot_pin_repository)
    list(GET SUREFOOT_PIN_${name} 2 surefoot_pin_tag)
    if(NOT TARGET ${surefoot_pin_target})
        find_package(${name} CONFIG QUIET)
    endif()
    if(NOT TARGET ${surefoot_pin_target})
        message(STATUS "${name} is not installed: fetching ${surefoot_pin_tag}")
        FetchContent_Declare(${name}
            GIT_REPOSITORY https://github.com/${surefoot_pin_repository}.git
            GIT_TAG ${surefoot_pin_tag}
            GIT_SHALLOW TRUE)
        FetchContent_MakeAvailable(${name})
        surefoot_silence(${surefoot_pin_target})
    endif()
endmacro()

# Marks a fetched target's headers as system headers, so that our warnings pass them by.
function(surefoot_silence target)
    get_target_property(real ${target} ALIASED_TARGET)
    get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
    if(real AND folders)
        set_target_properties(${real} PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${folders}")
    endif()
endfunction()

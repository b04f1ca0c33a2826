# The optional physics engines. Defines surefoot::jolt and surefoot::bullet for those it finds.

find_package(Jolt CONFIG QUIET)
if(TARGET Jolt::Jolt AND NOT TARGET surefoot::jolt)
    # A package with only a Distribution build, such as conda-forge's, still exports the
    # definitions of its other configurations, and then fails to link in Release and Debug.
    get_target_property(surefoot_jolt_builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
    if(surefoot_jolt_builds STREQUAL "DISTRIBUTION")
        get_target_property(surefoot_jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
        string(GENEX_STRIP "${surefoot_jolt_definitions}" surefoot_jolt_definitions)
        set_target_properties(Jolt::Jolt PROPERTIES
            INTERFACE_COMPILE_DEFINITIONS "${surefoot_jolt_definitions};JPH_NO_DEBUG")
    endif()
    add_library(surefoot::jolt INTERFACE IMPORTED)
    target_link_libraries(surefoot::jolt INTERFACE surefoot::surefoot Jolt::Jolt)
endif()

find_package(Bullet MODULE QUIET)
if(BULLET_FOUND AND NOT TARGET surefoot::bullet)
    add_library(surefoot::bullet INTERFACE IMPORTED)
    target_include_directories(surefoot::bullet INTERFACE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(surefoot::bullet INTERFACE surefoot::surefoot ${BULLET_LIBRARIES})
endif()

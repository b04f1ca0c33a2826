surefoot_add_program(surefoot-soak OPTIMISED SOURCES main.cpp
    LINK surefoot_test_levels CLI11::CLI11)
foreach(engine mesh jolt bullet)
    surefoot_add_engine_test(soak-on-${engine} ${engine}
        surefoot-soak --engine ${engine} --ticks $<IF:$<BOOL:${SUREFOOT_SANITIZE}>,40000,200000>)
endforeach()

# A program of its own, since it replaces operator new.
surefoot_add_test_program(memory FOLDERS .)
add_test(NAME memory COMMAND test-memory)

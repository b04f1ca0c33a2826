surefoot_add_test_program(c-api SOURCES c_api_test.cpp LINK surefoot::c)
add_test(NAME c-api COMMAND test-c-api)

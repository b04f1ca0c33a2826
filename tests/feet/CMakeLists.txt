surefoot_add_tests(feet)

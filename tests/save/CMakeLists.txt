tactus_tests_of_demos(save)

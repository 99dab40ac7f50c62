tactus_tests(game Tactus::headless)
tactus_tests_on_bullet(game ONLY * BUT Exactness.*)

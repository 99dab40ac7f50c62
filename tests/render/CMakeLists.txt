tactus_tests(render Tactus::render)

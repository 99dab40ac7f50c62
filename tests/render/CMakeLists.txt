tactus_tests(render Tactus::gpu)

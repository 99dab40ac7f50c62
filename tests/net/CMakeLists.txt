tactus_tests(net Tactus::net)

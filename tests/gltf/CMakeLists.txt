tactus_tests(gltf Tactus::scene TactusDep::json)

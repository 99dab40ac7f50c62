tactus_tests(gltf Tactus::runner TactusDep::json)

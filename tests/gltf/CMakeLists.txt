tactus_tests(gltf Tactus::runner TactusDep::json)
tactus_tests_on_bullet(gltf ONLY OmiFile.* Khronos* Fairground.*)

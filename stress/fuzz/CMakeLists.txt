# scripts/fuzz gives the *Fuzz.cpp files to libFuzzer. Here seeded generators drive them, among the property tests.
target_sources(weft_property_tests PRIVATE SettingsFuzz.cpp SettingsModel.cpp SettingsProperties.cpp NpyFuzz.cpp
                                           NpyProperties.cpp)

target_link_libraries(test_models PRIVATE kiln_effects)
register_apart(models data)

register_apart(golden browser)

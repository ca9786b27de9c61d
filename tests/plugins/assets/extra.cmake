# test_packs writes its own archives.
pkg_check_modules(test_zip REQUIRED IMPORTED_TARGET libzip)
target_link_libraries(plugins_assets_test_packs PRIVATE PkgConfig::test_zip)

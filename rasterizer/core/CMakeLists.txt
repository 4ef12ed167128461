# Only the header is used.
find_path(KILN_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(${target} SYSTEM PRIVATE ${KILN_XXHASH_INCLUDE_DIR})

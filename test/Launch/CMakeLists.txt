add_executable(test-launch-driver driver.c)
target_link_libraries(test-launch-driver PRIVATE amdil-launch)
add_executable(test-launch-printf printf.c)
target_link_libraries(test-launch-printf PRIVATE amdil-launch)

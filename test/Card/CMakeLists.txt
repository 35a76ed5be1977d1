add_executable(test-card-stream stream.c)
target_link_libraries(test-card-stream PRIVATE amdil-virtual-card)
add_executable(test-card-node node.c)
target_link_libraries(test-card-node PRIVATE amdil-virtual-card ${DRM_LIBRARIES})

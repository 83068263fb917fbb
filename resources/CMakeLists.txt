add_library(passlens_resources OBJECT resources.qrc)
set_target_properties(passlens_resources PROPERTIES AUTORCC ON UNITY_BUILD OFF)
# As objects, since a linker would drop them from a static library: nothing refers to them.
target_link_libraries(passlens_resources INTERFACE $<TARGET_OBJECTS:passlens_resources> PRIVATE Qt6::Core)

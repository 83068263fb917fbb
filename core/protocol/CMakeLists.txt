passlens_part(passlens_protocol SOURCES codec.cpp frames.cpp process.cpp USES passlens_model)

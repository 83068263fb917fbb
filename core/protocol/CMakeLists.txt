passlens_part(passlens_protocol SOURCES codec.cpp frames.cpp mapped_file.cpp process.cpp USES passlens_model)

# The hooks define MLIR's own functions, which a static MLIR defines too. This renames each to the
# name that the linker's --wrap calls, and writes the linker's flags and a table of the originals.
execute_process(COMMAND ${NM} --defined-only ${HOOKS} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " T _ZN4mlir[A-Za-z0-9_]+" symbols "${listing}")
list(TRANSFORM symbols REPLACE "^ T " "")

# The table's function is asked for by name, since only MLIR, later in the link, uses the hooks.
set(flags "-Wl,--undefined=_ZN8passlens16wrappedFunctionsEv\n")
foreach(symbol IN LISTS symbols)
  list(APPEND renames --redefine-sym ${symbol}=__wrap_${symbol})
  string(APPEND flags "-Wl,--wrap=${symbol}\n")
  string(APPEND declarations "extern \"C\" char __wrap_${symbol}[], __real_${symbol}[];\n")
  string(APPEND table "    __wrap_${symbol}, __real_${symbol},\n")
endforeach()

execute_process(COMMAND ${OBJCOPY} ${renames} ${HOOKS} ${MADE}.o COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${MADE}.flags "${flags}")
file(WRITE ${MADE}.cpp "${declarations}
namespace passlens {
void* const* wrappedFunctions() {
  static void* const table[] = {\n${table}    nullptr};
  return table;
}
}\n")

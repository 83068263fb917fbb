<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-mlir">
    <comment>MLIR text</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mlir"/>
  </mime-type>
  <mime-type type="application/x-mlir-bytecode">
    <comment>MLIR bytecode</comment>
    <magic>
      <match type="string" offset="0" value="ML\357R"/>
    </magic>
    <glob pattern="*.mlirbc"/>
  </mime-type>
  <mime-type type="application/x-passlens-workspace">
    <comment>Passlens workspace</comment>
    <sub-class-of type="application/json"/>
    <icon name="passlens"/>
    <glob pattern="*.passlens"/>
  </mime-type>
  <mime-type type="application/x-passlens-recording">
    <comment>Passlens recording</comment>
    <icon name="passlens"/>
    <magic>
      <match type="string" offset="1" value="PLREC"/>
    </magic>
    <glob pattern="*.plrec"/>
  </mime-type>
</mime-info>

- id: shaderpack-check
  name: shaderpack check
  description: Check the shader pack in every profile and dimension
  entry: shaderpack check
  language: system
  # Any file can break another, even by being deleted, so the whole pack is checked every time.
  pass_filenames: false
  always_run: true

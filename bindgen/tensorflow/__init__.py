"""From TensorFlow's files and bindgen's overlays to the model. Protobuf objects end here."""

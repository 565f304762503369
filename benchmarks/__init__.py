"""Measures bindgen and its SDKs beside their peers. Run `./dev bench`."""

[package]
name = "${crate}"
version = "0.1.0"
edition = "2021"
rust-version = "1.77"

"""Files for maintainers who may never open Fairmark. No Qt."""

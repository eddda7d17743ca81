# The C and C++ libraries of EL8, the oldest system that Sheaf supports.
channels:
  - conda-forge
dependencies:
  - sysroot_linux-64=2.28
  - libgcc-ng=8.5
  - libstdcxx-ng=8.5

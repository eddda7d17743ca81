# The newest JDK that Sheaf supports, for machines that lack it.
channels:
  - conda-forge
dependencies:
  - openjdk=25

# What shaderpack.exe needs beyond the Linux program, and its zip.
enable_language(RC)
target_sources(shaderpack PRIVATE cmake/windows/shaderpack.rc cmake/windows/thread_exit.cpp)
# Every thread gets Linux's 8 MiB of stack, which the limits on nesting assume.
target_link_options(shaderpack PRIVATE LINKER:--stack,8388608 LINKER:--no-insert-timestamp)

install(TARGETS shaderpack DESTINATION .)
install(FILES README.md LICENSE DESTINATION .)
install(DIRECTORY docs DESTINATION .)
install_notices(libraries libfmt-dev libminizip-dev libpng-dev libz-mingw-w64-dev libepoxy-dev
    libstb-dev libtomlplusplus-dev mingw-w64-common gcc-mingw-w64-base)

set(CPACK_GENERATOR ZIP)

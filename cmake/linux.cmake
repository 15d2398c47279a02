# `cmake --install` and the .deb take the `tool` component. The tarball adds `libraries`.
include(GNUInstallDirs)
set(private_libraries lib/shaderpack)

# Otherwise CMake pads the built program's search path with empty entries, and those would load
# libraries from the current folder.
set_target_properties(shaderpack PROPERTIES INSTALL_RPATH "$ORIGIN/../${private_libraries}"
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS shaderpack RUNTIME_DEPENDENCY_SET libraries)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install_notices(${CMAKE_INSTALL_DOCDIR}/libraries)

function(install_generated kind folder name)
    set(file ${PROJECT_BINARY_DIR}/generated/${name})
    install(CODE "
        file(MAKE_DIRECTORY \"${PROJECT_BINARY_DIR}/generated\")
        execute_process(COMMAND \"$<TARGET_FILE:shaderpack>\" generate ${kind}
            OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endfunction()
install_generated(man man/man1 shaderpack.1)
install_generated(bash bash-completion/completions shaderpack)
install_generated(zsh zsh/vendor-completions _shaderpack)
install_generated(fish fish/vendor_completions.d shaderpack.fish)

# GPU drivers load into the process and need the system's own copies of these.
install(RUNTIME_DEPENDENCY_SET libraries
    DESTINATION ${private_libraries} COMPONENT libraries EXCLUDE_FROM_ALL
    PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|z|gcc_s|stdc\\+\\+)\\.so")
install(SCRIPT cmake/library_licences.cmake COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1, libgl1-mesa-dri, libglfw3, fontconfig")

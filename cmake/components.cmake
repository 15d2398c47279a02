# Gives `target` every source file below the current folder, and the project's warnings.
function(shaderpack_sources target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    # Code for one system is in NAME_posix.cpp or NAME_windows.cpp.
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
    else()
        list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
    endif()
    target_sources(${target} PRIVATE ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    # Library headers cost the compiler and clang-tidy far more than our own code, so a unity
    # build compiles each folder as one unit. Private names must be unique within a folder.
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    # The macros of windows.h, such as `near` and `far`, must not reach other files.
    list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()

    if(NOT MSVC)
        # GCC 12 reports -Wrestrict and -Wmaybe-uninitialized inside its own std::string and
        # std::optional (GCC bugs 105329 and 80635), and GCC 14 -Wfree-nonheap-object in std::vector.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
            $<$<CXX_COMPILER_ID:GNU>:-Wshadow -Wno-restrict -Wno-maybe-uninitialized -Wno-free-nonheap-object>)
    endif()
endfunction()

# Compiles the text files that match `pattern` into `target`, so that the installed tool needs
# no data folder. Defines `std::span<const EmbeddedFile> shaderpack::<function>()`.
# A folder in place of the pattern takes all the files below it, each named by its path from there.
function(shaderpack_embed target function pattern)
    if(IS_DIRECTORY ${pattern})
        file(GLOB_RECURSE files CONFIGURE_DEPENDS ${pattern}/*)
    else()
        file(GLOB files CONFIGURE_DEPENDS ${pattern})
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(entries "")
    foreach(file IN LISTS files)
        if(IS_DIRECTORY ${pattern})
            file(RELATIVE_PATH name ${pattern} ${file})
        else()
            get_filename_component(name ${file} NAME_WLE)
        endif()
        file(READ ${file} text)
        string(APPEND entries "    {\"${name}\", R\"embedded(${text})embedded\"},\n")
    endforeach()
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${output} @ONLY)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

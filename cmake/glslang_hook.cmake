# Has glslang set up only the built-ins that a pack names, where hook.cpp can be linked in. That
# takes a static glslang, its private headers (installed up to version 13), and a linker with --wrap.
set(hook ${PROJECT_SOURCE_DIR}/compiler/backend/built_ins/hook.cpp)
# TBuiltIns::TBuiltIns() and TParseVersions::getPreamble(std::string&)
set(constructor _ZN7glslang9TBuiltInsC1Ev)
set(getter _ZN7glslang14TParseVersions11getPreambleERNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE)

if(TARGET glslang)
    set(has_private_interface ON)
else()
    get_target_property(kind glslang::glslang TYPE)
    get_target_property(folders glslang::glslang INTERFACE_INCLUDE_DIRECTORIES)
    find_file(GLSLANG_PRIVATE_HEADER glslang/MachineIndependent/Initialize.h PATHS ${folders} NO_DEFAULT_PATH)
    if(kind STREQUAL "STATIC_LIBRARY" AND GLSLANG_PRIVATE_HEADER)
        set(has_private_interface ON)
    endif()
endif()

if(has_private_interface AND NOT MSVC AND NOT APPLE)
    # glslang has no run-time type information for a derived class to refer to.
    set_source_files_properties(${hook} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-rtti
        COMPILE_DEFINITIONS "BUILT_INS_CONSTRUCTOR=\"${constructor}\";PREAMBLE_GETTER=\"${getter}\"")
    target_link_options(shaderpack_compiler INTERFACE
        LINKER:--wrap=${constructor} LINKER:--wrap=${getter} LINKER:--undefined=__wrap_${constructor})
    set(trims_built_ins ON PARENT_SCOPE)
else()
    set_source_files_properties(${hook} PROPERTIES HEADER_FILE_ONLY ON)
    message(STATUS "This glslang sets up all of its built-ins, which slows the check of small packs")
endif()

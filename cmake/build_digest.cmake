# Writes OUTPUT, which defines `build_digest()` from the libraries in INPUTS. Cached results are
# keyed on it, so they cannot outlive a change to the code, even between releases.
set(digests "")
foreach(input IN LISTS INPUTS)
    file(SHA1 ${input} digest)
    string(APPEND digests ${digest})
endforeach()
file(WRITE ${OUTPUT} "#include <string_view>

namespace shaderpack {

std::string_view build_digest() {
    return \"${digests}\";
}

}  // namespace shaderpack
")

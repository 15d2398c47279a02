#pragma once

#include <string>

#include "tests/support/test_pack.h"

namespace shaderpack::testing {

/// The warnings as `brief` gives them, then each error with "error " before it.
inline Lines findings_in(const Files& files, std::string_view target = "iris") {
    const Report report = check_files(files, {}, {load_target(target)});
    Lines lines = brief(report, Severity::Warning);
    for (const std::string& line : brief(report)) lines.push_back("error " + line);
    return lines;
}

/// A stage whose code starts on line 2.
inline std::string stage_330(const std::string& code) {
    return "#version 330 compatibility\n" + code + '\n';
}

/// A fragment stage that has `declarations` on line 2 and writes `value` on line 3.
inline std::string writing(const std::string& declarations, const std::string& value) {
    return stage_330(declarations + "\nvoid main() { gl_FragData[0] = vec4(" + value + "); }");
}

/// `functions` is on line 2, and `body`, which may use `near` and must set `r`, on line 3.
inline Lines flow_findings(const std::string& body, const std::string& functions = "") {
    return findings_in(
        {{"final.fsh", stage_330("uniform float near; " + functions + "\nvoid main() { float r; " +
                                 body + " gl_FragData[0] = vec4(r); }")}});
}

}  // namespace shaderpack::testing

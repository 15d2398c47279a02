#include "renderer/testing/picture_tests.h"

#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/image/compare.h"

namespace shaderpack {
namespace {

constexpr std::size_t most_followed_pixels = 50'000'000;

/// The screen shows nothing outside 0 to 1.
FloatImage as_shown(FloatImage picture) {
    for (vec4& pixel : picture.pixels) pixel = glm::clamp(pixel, 0.0F, 1.0F);
    return picture;
}

class PictureRun {
public:
    PictureRun(const PictureTest& test, const TestOptions& options)
        : test_(test), options_(options), result_{test.file, test.name} {}

    TestResult run(Studio& studio) {
        for (const auto& [name, shot] : test_.shots) take(studio, name, shot);
        const auto loaded = [](const auto& entry) {
            return !entry.second.rendering.pictures.empty();
        };
        if (std::ranges::all_of(takes_, loaded)) {
            for (const Expectation& expectation : test_.expectations) check(expectation);
            if (!test_.image.empty()) compare_with_stored();
        }
        return std::move(result_);
    }

private:
    struct Take {
        std::vector<Probe> probes;
        Rendering rendering;
        std::vector<FloatImage> frames;
    };

    std::vector<Reading> readings() const {
        std::vector<Reading> all;
        for (const Expectation& expectation : test_.expectations) {
            all.push_back(expectation.reading);
            if (expectation.minus) all.push_back(*expectation.minus);
            if (expectation.divided_by) all.push_back(*expectation.divided_by);
        }
        return all;
    }

    void take(Studio& studio, const std::string& name, Shot shot) {
        Take& taken = takes_[name];
        taken.probes = {name.empty() ? test_.image_probe : Probe()};
        for (const Reading& reading : readings()) {
            if (reading.shot == name ||
                (compares_shots(reading.measure) && reading.against == name))
                add_once(taken.probes, reading.probe);
            if (reading.shot == name && compares_frames(reading.measure)) {
                // The first frame has no history, so it is no guide to what a player sees.
                shot.request.on_frame = [&taken](int frame, const FloatImage& screen) {
                    if (static_cast<std::size_t>(frame) * screen.pixels.size() >
                        most_followed_pixels) {
                        throw Failure(
                            "measures over frames can follow {} million pixels in all; use fewer "
                            "frames or a smaller size",
                            most_followed_pixels / 1'000'000);
                    }
                    if (frame > 0) taken.frames.push_back(as_shown(screen));
                };
            }
        }
        shot.request.probes = taken.probes;
        taken.rendering = studio.shoot(shot);
        result_.seconds += taken.rendering.stats.total;

        result_.add_failures(taken.rendering.diagnostics, test_.failing_rules);
        if (taken.rendering.pictures.empty()) return;
        result_.add_failures(studio.find_load_errors(shot));
        result_.pictures.push_back(
            {name.empty() ? "rendered" : name, to_screen(taken.rendering.pictures.front())});
    }

    FloatImage picture_of(const std::string& shot, const Probe& probe) const {
        const Take& taken = takes_.at(shot);
        const FloatImage& picture =
            taken.rendering.pictures[std::ranges::find(taken.probes, probe) - taken.probes.begin()];
        return probe.buffer == screen_name ? as_shown(picture) : picture;
    }

    PixelBox box_of(const Reading& reading, const FloatImage& picture) const {
        const ivec2 size(picture.width, picture.height);
        if (!reading.point) {
            const ivec2 low =
                glm::min(ivec2(glm::round(vec2(reading.region) * vec2(size))), size - 1);
            const ivec2 high = glm::round(vec2(reading.region.z, reading.region.w) * vec2(size));
            return {low, glm::max(high, low + 1)};
        }
        const vec3 from_camera =
            *reading.point - test_.shots.at(reading.shot).scene.camera.position;
        const vec4 clip = takes_.at(reading.shot).rendering.world_to_clip * vec4(from_camera, 1);
        if (std::max(std::abs(clip.x), std::abs(clip.y)) >= clip.w) {
            throw Failure("the point ({}, {}, {}) is out of view", reading.point->x,
                          reading.point->y, reading.point->z);
        }
        const ivec2 pixel((vec2(clip.x, -clip.y) / clip.w * 0.5F + 0.5F) * vec2(size));
        return {glm::max(pixel - reading.radius, 0), glm::min(pixel + reading.radius + 1, size)};
    }

    double value_of(const Reading& reading) const {
        std::vector<FloatImage> pictures = {picture_of(reading.shot, reading.probe)};
        if (compares_frames(reading.measure)) {
            pictures = takes_.at(reading.shot).frames;
            if (pictures.size() < 2) throw Failure("this measure needs three frames or more");
        } else if (compares_shots(reading.measure)) {
            pictures.push_back(picture_of(reading.against, reading.probe));
            if (pictures[0].width != pictures[1].width ||
                pictures[0].height != pictures[1].height) {
                throw Failure("the two pictures differ in size");
            }
        }
        std::vector<Samples> sets;
        sets.reserve(pictures.size());
        for (const FloatImage& picture : pictures)
            sets.push_back(sample_box(picture, box_of(reading, picture), reading.channel));
        return measure(reading.measure, sets);
    }

    void check(const Expectation& expectation) {
        const Reading& reading = expectation.reading;
        std::string what = fmt::format("{}: {} of {}", expectation.position,
                                       measure_names[static_cast<int>(reading.measure)],
                                       channel_names[static_cast<int>(reading.channel)]);
        try {
            double value = value_of(reading);
            std::string working = fmt::format("{:.4g}", value);
            if (expectation.minus) {
                const double other = value_of(*expectation.minus);
                working = fmt::format("({} - {:.4g})", working, other);
                value -= other;
            }
            if (expectation.divided_by) {
                const double other = value_of(*expectation.divided_by);
                working += fmt::format(" / {:.4g}", other);
                value /= other;
            }
            const bool is_plain = !expectation.minus && !expectation.divided_by;
            what += is_plain ? " is " + working : fmt::format(" gives {} = {:.4g}", working, value);
            if (value >= expectation.least && value <= expectation.most)
                return result_.notes.push_back(what);
            result_.failures.push_back(what + "; expected " + describe_bounds(expectation));
        } catch (const Failure& failure) {
            result_.failures.push_back(fmt::format("{}: {}", expectation.position, failure.what()));
        }
    }

    static std::string describe_bounds(const Expectation& expectation) {
        if (std::isinf(expectation.most)) return fmt::format("at least {:.4g}", expectation.least);
        if (std::isinf(expectation.least)) return fmt::format("at most {:.4g}", expectation.most);
        return fmt::format("{:.4g} to {:.4g}", expectation.least, expectation.most);
    }

    /// Empty if the rendered picture is close enough to the stored one.
    std::string describe_mismatch(const Image& actual, const std::filesystem::path& path) {
        if (!std::filesystem::exists(path)) return "does not exist";
        Image stored = decode_png(read_file(path), test_.image);
        if (stored.width != actual.width || stored.height != actual.height) {
            return fmt::format("is {}x{}, but the picture is {}x{}", stored.width, stored.height,
                               actual.width, actual.height);
        }
        Difference difference = compare_images(stored, actual);
        result_.pictures.push_back({"stored", std::move(stored)});
        result_.pictures.push_back({"difference", std::move(difference.picture)});
        std::string figures = fmt::format(
            "differs by {:.4f} on average (limit {}), with {:.2f}% outliers (limit {:g}%)",
            difference.mean, test_.tolerance, 100 * difference.outliers, 100 * test_.outliers);
        if (difference.mean > test_.tolerance || difference.outliers > test_.outliers)
            return figures;
        result_.notes.push_back(test_.image + ' ' + figures);
        return {};
    }

    void compare_with_stored() {
        const Image actual = to_screen(picture_of("", test_.image_probe));
        const std::filesystem::path path = options_.pack_root / test_.image;
        const std::string mismatch = describe_mismatch(actual, path);
        if (mismatch.empty()) return;
        // A picture that fails in another way is not one to keep.
        if (options_.update && result_.passed()) {
            write_file(path, encode_png(actual));
            result_.stored = test_.image;
        } else {
            result_.failures.push_back(
                fmt::format("{}: {} {}; if the picture is right, run with --update", test_.position,
                            test_.image, mismatch));
        }
    }

    const PictureTest& test_;
    const TestOptions& options_;
    TestResult result_;
    std::map<std::string, Take> takes_;
};

}  // namespace

TestResult run_picture_test(Studio& studio, const PictureTest& test, const TestOptions& options) {
    try {
        return PictureRun(test, options).run(studio);
    } catch (const Failure& failure) {
        throw Failure("{}: {}", test.position, failure.what());
    }
}

}  // namespace shaderpack

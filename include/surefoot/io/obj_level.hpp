#pragma once
// Reads a level from Wavefront OBJ. Needs tinyobjloader: link `surefoot::obj`.

#include <surefoot/io/detail/triangulate.hpp>
#include <surefoot/io/detail/words.hpp>
#include <surefoot/io/level_file.hpp>

#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

namespace surefoot {
namespace detail {

/// With LF line ends and no comments: tinyobjloader takes a comment after a face for more corners.
inline std::string plain_obj_text(std::string_view text) {
    std::string plain;
    plain.reserve(text.size() + 1);
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : smaller<std::size_t>(text.size(), 1));
        // 3ds Max calls its materials "Material #25".
        if (Words(line).next() != "usemtl") {
            line = line.substr(0, line.find('#'));
        }
        plain.append(line).push_back('\n');
    }
    return plain;
}

/// tinyobjloader's callbacks give material names without the .mtl file. It reads what it cannot
/// parse as 0, so each statement's own line is checked as well.
class ObjLevelReader {
public:
    ObjLevelReader(std::string text, const LevelFileOptions& options)
        : text_(std::move(text)), stream_(text_), options_(options) {}

    Result<LevelFile> read() {
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* self, auto, auto, auto, auto) {
            static_cast<ObjLevelReader*>(self)->take_vertex();
        };
        callbacks.texcoord_cb = [](void* self, auto, auto, auto) {
            static_cast<ObjLevelReader*>(self)->take_uv();
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            static_cast<ObjLevelReader*>(self)->take_face(
                {corners, static_cast<std::size_t>(count)});
        };
        callbacks.usemtl_cb = [](void* self, const char* name, int) {
            static_cast<ObjLevelReader*>(self)->take_material(name);
        };
        tinyobj::LoadObjWithCallback(stream_, callbacks, this);
        if (!problem_ && faces_.empty()) {
            problem_ = {.cause = "it has no faces: an OBJ level needs \"v\" and \"f\" lines"};
        }
        for (std::size_t i = 0; !problem_ && i < faces_.size(); ++i) {
            add_triangles(faces_[i]);
        }
        if (problem_) {
            return *problem_;
        }
        level_.bodies.push_back(
            body_around(uvs_.empty() ? points_ : corner_points_, std::move(mesh_)));
        return std::move(level_);
    }

private:
    /// Counted from 1, as in the file. A `uv` of 0 is none.
    struct Corner {
        std::int64_t point = 0;
        std::int64_t uv = 0;
    };

    struct Face {
        std::size_t first_corner = 0;
        std::size_t corners = 0;
        MaterialId material{};
        /// Where its line ends in the text.
        std::size_t line_end = 0;
    };

    std::size_t line_end() {
        return static_cast<std::size_t>(
                   stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)) -
               1;
    }

    /// The line that was just read, after its keyword.
    Words arguments() {
        const std::size_t end = line_end();
        const std::size_t start = text_.rfind('\n', end - 1) + 1;
        Words words(std::string_view(text_).substr(start, end - start));
        words.next();
        return words;
    }

    void fail(std::size_t at, std::string cause) {
        if (!problem_) {
            const auto line = std::count(text_.data(), text_.data() + at, '\n') + 1;
            problem_ = {.place = "line " + std::to_string(line), .cause = std::move(cause)};
            stream_.setstate(std::ios::failbit);
        }
    }

    double next_number(Words& words) {
        const std::string_view word = words.next();
        const std::optional<double> number = parse_number(word);
        if (!number) {
            fail(line_end(),
                 word.empty() ? "a number is missing" : in_quotes(word) + " is not a number");
        }
        return number.value_or(0.0);
    }

    void take_vertex() {
        Words words = arguments();
        points_.push_back(
            to_level_space({next_number(words), next_number(words), next_number(words)}, options_));
        if (!is_within_reach(points_.back())) {
            fail(line_end(), "the vertex is more than 10,000 km from the origin");
        }
    }

    void take_uv() {
        Words words = arguments();
        const glm::dvec2 uv{next_number(words), words.at_line_end() ? 0.0 : next_number(words)};
        uvs_.emplace_back(glm::clamp(uv, -farthest_level_point, farthest_level_point));
    }

    void take_material(std::string_view name) {
        name.remove_prefix(smaller(name.find_first_not_of(" \t"), name.size()));
        name = name.substr(0, name.find_last_not_of(" \t") + 1);
        material_ = MaterialId{name};
        if (std::string cause = add_material_name(level_.names, std::string(name));
            !cause.empty()) {
            fail(line_end(), std::move(cause));
        }
    }

    static bool is_corner(std::string_view word) {
        constexpr std::size_t most_digits = 9;  // more would overflow tinyobjloader's int
        std::size_t digits = 0;
        return std::all_of(word.begin(), word.end(), [&](char letter) {
            const bool is_sign = digits == 0 && (letter == '-' || letter == '+');
            digits = is_digit(letter) ? digits + 1 : 0;
            return is_digit(letter) ? digits <= most_digits : is_sign || letter == '/';
        });
    }

    void take_face(std::span<const tinyobj::index_t> corners) {
        for (Words words = arguments(); !words.at_line_end();) {
            if (const std::string_view word = words.next(); !is_corner(word)) {
                fail(line_end(), word == "\\" ? "a face must be on one line"
                                              : in_quotes(word) + " is not the number of a vertex");
            }
        }
        if (corners.size() < 3) {
            fail(line_end(), "a face needs at least three corners");
        }
        faces_.push_back({corners_.size(), corners.size(), material_, line_end()});
        // A negative number counts back from the latest. One that reaches too far stays negative.
        const auto absolute = [](std::int64_t index, std::int64_t count) {
            return index < 0 && index >= -count ? index + count + 1 : index;
        };
        for (const tinyobj::index_t& corner : corners) {
            corners_.push_back({absolute(corner.vertex_index, std::ssize(points_)),
                                absolute(corner.texcoord_index, std::ssize(uvs_))});
        }
    }

    /// With texture coordinates, each corner of each face becomes a vertex of its own.
    void add_triangles(const Face& face) {
        const std::span corners = std::span(corners_).subspan(face.first_corner, face.corners);
        for (const Corner& corner : corners) {
            if (corner.point < 1 || corner.point > std::ssize(points_)) {
                return fail(face.line_end, "there is no vertex " + std::to_string(corner.point) +
                                               ": the file has " + std::to_string(points_.size()));
            }
            if (!uvs_.empty() && (corner.uv < 0 || corner.uv > std::ssize(uvs_))) {
                return fail(face.line_end,
                            "there is no texture coordinate " + std::to_string(corner.uv));
            }
            corner_points_.push_back(points_[static_cast<std::size_t>(corner.point - 1)]);
            if (!uvs_.empty()) {
                mesh_.uvs.push_back(corner.uv > 0 ? uvs_[static_cast<std::size_t>(corner.uv - 1)]
                                                  : glm::vec2(0.0F));
            }
        }
        const auto vertex = [&](std::size_t i) {
            return uvs_.empty() ? static_cast<std::uint32_t>(corners[i].point - 1)
                                : static_cast<std::uint32_t>(face.first_corner + i);
        };
        const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
            mesh_.triangles.push_back({vertex(a), vertex(b), vertex(c)});
            mesh_.materials.push_back(face.material);
        };
        if (mesh_.triangles.size() + face.corners - 2 > most_level_triangles) {
            fail(face.line_end, too_many_triangles());
        } else if (!triangulate(std::span(corner_points_).last(face.corners), add)) {
            fail(face.line_end, "a concave face may have at most " +
                                    std::to_string(most_concave_corners) +
                                    " corners: export triangles");
        }
    }

    std::string text_;
    std::istringstream stream_;
    LevelFileOptions options_;
    std::vector<glm::dvec3> points_;
    std::vector<glm::vec2> uvs_;
    std::vector<Corner> corners_;
    std::vector<glm::dvec3> corner_points_;
    std::vector<Face> faces_;
    MaterialId material_{};
    MeshShape mesh_;
    LevelFile level_;
    std::optional<Problem> problem_;
};

inline Result<LevelFile> obj_level_from(std::string bytes, const LevelFileOptions& options,
                                        const std::filesystem::path& path) {
    Result<LevelFile> level =
        ObjLevelReader(plain_obj_text(decode_text(std::move(bytes))), options).read();
    if (!level) {
        return Problem{text_of(path), level.problems()[0].place, level.problems()[0].cause};
    }
    return level;
}

}  // namespace detail

/// A level from the text of an OBJ file, as one body.
inline Result<LevelFile> parse_obj_level(std::string_view text,
                                         const LevelFileOptions& options = {}) {
    return detail::read_level_bytes(std::string(text), options, {}, detail::obj_level_from);
}

/// Reads an OBJ file as one body. Materials are named by `usemtl`, so no .mtl file is needed.
inline Result<LevelFile> read_obj_level(const std::filesystem::path& path,
                                        const LevelFileOptions& options = {}) {
    return detail::read_level_bytes(detail::read_file(path, detail::largest_clip_file), options,
                                    path, detail::obj_level_from);
}

}  // namespace surefoot

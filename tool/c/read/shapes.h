// Takes types apart for yc_save. It accepts by list: a type without a rule has a refusal.
#pragma once

#include "c/read/context.h"

namespace yieldc {

class ShapeReader {
public:
    // Finds the file's YC_SAVE_TYPEs.
    explicit ShapeReader(Context &context);

    // Of a variable, whose value is saved.
    Index valueOf(clang::QualType type) { return read(type, Purpose::Variable); }
    // Of memory that pointers may point into: only its members and elements matter.
    Index layoutOf(clang::QualType type) { return read(type, Purpose::Layout); }

private:
    enum class Purpose : std::uint8_t { Variable, Part, Layout };

    struct Saver {
        clang::QualType type;
        const clang::TypedefNameDecl *alias = nullptr; // if only that spelling counts
        std::string symbol;
    };

    void addSaver(const clang::VarDecl *variable, clang::QualType type);
    [[nodiscard]] const Saver *saverFor(clang::QualType type) const;
    Index read(clang::QualType type, Purpose purpose);
    Shape describe(clang::QualType type, Purpose purpose);
    Shape withSaver(clang::QualType type, const Saver &saver);
    void describeScalar(clang::QualType type, Shape &shape);
    void addMembers(const clang::RecordDecl *record, Purpose purpose, Shape &shape);
    void inheritRefusal(Index part, const std::string &path, Shape &shape) const;
    [[nodiscard]] std::string nameOf(clang::QualType type) const;
    [[nodiscard]] const clang::FunctionDecl *ownerOfFrame(clang::QualType type) const;

    Context &context_;
    std::vector<Shape> &shapes_;
    std::vector<Saver> savers_;
    std::map<std::pair<const void *, Purpose>, Index> known_;
};

// Whether memory of this type can be taken as an array of it.
bool hasFixedLayout(clang::QualType type);

} // namespace yieldc

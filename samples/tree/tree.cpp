// A search tree whose iterator is its recursive walk: no parent pointers, and no explicit stack.
#include <algorithm>
#include <initializer_list>
#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <yieldc.hpp>

template <class Key> class Tree {
public:
    Tree(std::initializer_list<Key> keys) {
        for (const Key &key : keys)
            insert(key);
    }

    void insert(Key key) {
        std::unique_ptr<Node> *link = &root_;
        while (*link && (*link)->key != key)
            link = key < (*link)->key ? &(*link)->left : &(*link)->right;
        if (!*link)
            *link = std::make_unique<Node>(std::move(key));
    }

    // The keys in order. The tree must outlive the generator.
    yc::generator<const Key &> keys() const {
        if (root_)
            yc_yield_from(root_->in_order());
        return {};
    }

private:
    struct Node {
        explicit Node(Key its_key) : key(std::move(its_key)) {}

        // A key goes straight to the loop that asked for it, however deep it lies.
        yc::generator<const Key &> in_order() const {
            if (left)
                yc_yield_from(left->in_order());
            yc_yield(key);
            if (right)
                yc_yield_from(right->in_order());
            return {};
        }

        Key key;
        std::unique_ptr<Node> left, right;
    };

    std::unique_ptr<Node> root_;
};

// Two walks side by side, which a callback can't do. Both stop at the first difference.
template <class Key> bool have_same_keys(const Tree<Key> &one, const Tree<Key> &other) {
    auto ones = one.keys();
    auto others = other.keys();
    return std::equal(ones.begin(), ones.end(), others.begin(), others.end());
}

int main() {
    const Tree<std::string> bushy{"fir", "birch", "oak", "ash", "elm", "larch", "yew"};
    for (const std::string &name : bushy.keys())
        std::cout << name << '\n';

    Tree<std::string> leaning{"ash", "birch", "elm", "fir", "larch", "oak", "yew"};
    std::cout << std::boolalpha << "same keys in another shape: " << have_same_keys(bushy, leaning)
              << '\n';
    leaning.insert("cedar");
    std::cout << "with a cedar: " << have_same_keys(bushy, leaning) << '\n';
}

//! The scalar functions that math is replaced with: the library's, and a few made from them.

mod recipes;

use devmath::Type;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Function, Signature};
use devmath_compiler::{Export, Target, abi, published};
use recipes::{RECIPES, Recipe};
use std::sync::LazyLock;

pub struct Routine {
    /// The operation. Several routines share it, in different types.
    pub name: &'static str,
    pub symbol: String,
    pub signature: Signature,
    /// What it uses of the library: itself, unless it has a recipe.
    pub exports: Vec<Export>,
    /// With the type of its integer.
    recipe: Option<(&'static Recipe, Type)>,
}

static ALL: LazyLock<Vec<Routine>> = LazyLock::new(|| {
    let mut all: Vec<Routine> = Export::all().map(Routine::exported).collect();
    for recipe in RECIPES {
        for &ty in recipe.floats {
            let integers = recipe.integers.iter();
            all.extend(integers.filter_map(|&integer| Routine::made(recipe, ty, integer)));
        }
    }
    all
});

impl Routine {
    fn exported(export: Export) -> Routine {
        let (name, signature) = (export.instance.function.name, *export.instance.signature);
        Routine { name, symbol: export.symbol(), signature, exports: vec![export], recipe: None }
    }

    /// `None` if this build leaves out a function that `recipe` needs.
    fn made(recipe: &'static Recipe, ty: Type, integer: Type) -> Option<Routine> {
        let export = |name: &&str| {
            let instance = Function::named(name)?.instance(ty)?;
            Some(Export { instance, implementation: DEFAULT_IMPLEMENTATION })
        };
        Some(Routine {
            name: recipe.name,
            symbol: format!("devmath_link_{}_{ty}_{integer}", recipe.name.replace('.', "_")),
            signature: recipe.signature(ty, integer),
            exports: recipe.needs.iter().map(export).collect::<Option<_>>()?,
            recipe: Some((recipe, integer)),
        })
    }

    /// The forms of the operation `name` on floats. The default implementations come first.
    pub fn named(name: &str) -> impl Iterator<Item = &'static Routine> {
        ALL.iter().filter(move |routine| routine.name == name && routine.signature.ty.is_float())
    }

    /// The library's function with this symbol.
    pub fn with_symbol(symbol: &str) -> Option<&'static Routine> {
        ALL.iter().find(|routine| routine.symbol == symbol && routine.recipe.is_none())
    }

    /// The same, with the correctly rounded form of each function that has one.
    pub fn rounded(&'static self) -> &'static Routine {
        let exports = Vec::from_iter(self.exports.iter().map(|export| export.rounded()));
        let symbol = match self.recipe {
            Some(_) => format!("{}_rounded", self.symbol.trim_end_matches("_rounded")),
            None => exports[0].symbol(),
        };
        Box::leak(Box::new(Routine { symbol, exports, ..*self }))
    }

    /// Whether it has the same bits on every device.
    pub fn is_reproducible(&self) -> bool {
        self.exports.iter().all(|export| export.instance.function.bound.is_reproducible())
    }

    /// What the report calls it.
    pub fn description(&self) -> String {
        let symbols: Vec<String> = self.exports.iter().map(|export| export.symbol()).collect();
        if symbols.is_empty() { "exact inline code".to_owned() } else { symbols.join(", ") }
    }

    /// The declarations and the definition that a caller's module needs.
    pub fn parts(&self, target: Target) -> Vec<String> {
        let convention = target.convention();
        let (mut parts, mut calls) = (Vec::new(), Vec::new());
        for export in &self.exports {
            let signature = published::signature(export.instance.signature, target);
            let (symbol, first) = (export.symbol(), abi::llvm_type(signature.results[0]));
            parts.push(format!("declare {convention}{}\n", abi::prototype(&signature, &symbol)));
            calls.push(format!("call {convention}{first} @{symbol}"));
        }
        if let Some((recipe, integer)) = self.recipe {
            let signature = published::signature(&self.signature, target);
            let float = abi::llvm_type(signature.arguments[0]);
            // As with the library for PTX, a caller that flushes subnormals gets a call.
            let inlining = if target == Target::Nvptx64 { "inlinehint" } else { "alwaysinline" };
            parts.push(format!(
                "define {convention}{} {inlining} nounwind {{\n{}}}\n",
                abi::prototype(&signature, &self.symbol),
                recipe.body(signature.ty, &float, integer, &calls)
            ));
        }
        parts
    }
}

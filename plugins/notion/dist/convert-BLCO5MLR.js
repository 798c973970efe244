import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-TT7BVC5N.js";import"./chunk-F4Q5GPK2.js";import"./chunk-QDODKJJK.js";import"./chunk-DJQGPHBE.js";import"./chunk-MI5URSLE.js";import"./chunk-4OTMHKU4.js";export{a as markdownToBlocks,b as markdownToRuns};

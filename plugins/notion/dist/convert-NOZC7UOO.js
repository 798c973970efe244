import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-KYAT4G2B.js";import"./chunk-WF6UPZWO.js";import"./chunk-N2YIIR2J.js";import"./chunk-DJQGPHBE.js";import"./chunk-Y7DGB7D3.js";import"./chunk-4OTMHKU4.js";export{a as markdownToBlocks,b as markdownToRuns};

export * from './authoring.js';

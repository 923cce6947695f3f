import { die } from 'dicesim';

export const d6 = die(6);
